// Answers the questions of test_loaders.py with the Unity loader, as player.gd does with Godot's.

using System;
using System.Collections.Generic;
using System.IO;
using System.Json;
using System.Linq;

static class Player
{
    static void Main(string[] arguments)
    {
        UnityEngine.JsonUtility.FillsMissingFields = arguments[0] == "filled";
        var answers = new JsonArray();
        foreach (JsonValue visit in (JsonArray)JsonValue.Parse(File.ReadAllText("questions.json")))
        {
            string source = visit["source"];
            LevelPack pack = source.EndsWith(".json")
                ? LevelPack.FromJson(File.ReadAllText(source))
                : LevelPack.FromFolder(name => File.ReadAllText(source + "/" + name + ".json"));
            answers.Add(new JsonArray(((JsonArray)visit["questions"]).Select(q => Answer(pack, q))));
        }
        File.WriteAllText("answers.json", answers.ToString());
    }

    static JsonValue Answer(LevelPack pack, JsonValue question)
    {
        switch ((string)question[0])
        {
            case "title": return (pack.title ?? "") + " " + pack.level_count;
            case "dial":
                try { return pack.Level(question[1]).dial; }
                catch (ArgumentOutOfRangeException) { return ""; }
            case "board": return Board(pack.Level(question[1]));
            case "meaning": return pack.Level(question[1]).Find(question[2]).meaning;
            case "judge": return (int)pack.Level(question[1]).Judge(question[2], Words(question[3]));
            case "solved": return pack.Level(question[1]).IsSolved(Words(question[2]));
            case "level on": return pack.LevelOn(Evening(question[1]))?.date ?? "";
            case "word on": return pack.WordOn(Evening(question[1])) ?? "";
            case "define": return pack.Define(question[1])?.meaning ?? "";
        }
        throw new ArgumentException(question.ToString());
    }

    static string Board(PackLevel level)
    {
        char[][] rows = level.rows.Select(_ => new string('.', level.width).ToCharArray()).ToArray();
        foreach (PackWord placed in level.words)
            for (int at = 0; at < placed.word.Length; at++)
                rows[placed.RowOf(at)][placed.ColumnOf(at)] = placed.word[at];
        return string.Join("/", rows.Select(row => new string(row)));
    }

    static List<string> Words(JsonValue words)
    {
        return ((JsonArray)words).Select(word => (string)word).ToList();
    }

    static DateTime Evening(string date)
    {
        return DateTime.Parse(date + "T23:30");
    }
}
