// Reads what `levelgen export` writes. From a folder, such as Assets/Resources/en/, it reads each
// file only when it is needed:
//
//     LevelPack pack = LevelPack.FromFolder(name => Resources.Load<TextAsset>("en/" + name).text);
//
// From one file, it reads everything at once:
//
//     LevelPack pack = LevelPack.FromJson(Resources.Load<TextAsset>("levels").text);
//
// Then:
//
//     PackLevel level = pack.Level(1);
//     if (level.Judge(swiped, found) == Verdict.OnBoard) Reveal(level.Find(swiped));
//
// The fields are the export's keys. One that the export leaves out is empty, 0 or false.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using UnityEngine;

public enum Verdict { NotAWord, OnBoard, Bonus, AlreadyFound }

[Serializable]
public class PackDefinition
{
    public string word;
    public string meaning;
    public string headword;
    public string spelling;
}

[Serializable]
public class PackWord : PackDefinition
{
    public int row;
    public int column;
    public string direction;

    /// <summary>The row of the word's nth letter. Both count from 0, and rows from the top.</summary>
    public int RowOf(int letter)
    {
        return direction == "down" ? row + letter : row;
    }

    public int ColumnOf(int letter)
    {
        return direction == "across" ? column + letter : column;
    }

#if UNITY_2017_2_OR_NEWER
    public Vector2Int Cell(int letter)
    {
        return new Vector2Int(ColumnOf(letter), RowOf(letter));
    }
#endif
}

[Serializable]
public class PackLevel
{
    public int number;
    public string chapter;
    public string date;
    public string dial;
    public int width;
    public int height;
    public float difficulty;
    public int seconds;
    public float hints;
    public string sticking_word;
    public float hit_rate;
    public string board;
    public bool released;
    public string[] rows;
    public PackWord[] words;
    public string[] bonus;

    /// <summary>Judges the dial's letters in the order swiped. Add a good word to `found`.</summary>
    public Verdict Judge(string swiped, ICollection<string> found = null)
    {
        if (found != null && found.Contains(swiped)) return Verdict.AlreadyFound;
        if (Find(swiped) != null) return Verdict.OnBoard;
        return IsBonus(swiped) ? Verdict.Bonus : Verdict.NotAWord;
    }

    public bool IsSolved(ICollection<string> found)
    {
        return Array.TrueForAll(words, placed => found.Contains(placed.word));
    }

    /// <summary>The board word that the player spelled, or null.</summary>
    public PackWord Find(string spelled)
    {
        return Array.Find(words, placed => placed.word == spelled);
    }

    public bool IsBonus(string spelled)
    {
        return Array.IndexOf(bonus, spelled) >= 0;
    }
}

[Serializable]
public class PackChapter
{
    public string name;
    public int first;
    public int last;
    public string picture;
    public string line;
}

[Serializable]
public class PackFile
{
    public string file;
    public int first;
    public int last;
}

[Serializable]
public class PackDay
{
    public string date;
    public string word;
    public bool released;
}

[Serializable]
public class PackGuessGame
{
    public string[] keyboard;
    public string[] answers;
    public string[] accepted;
    public PackDay[] days;
}

[Serializable]
public class LevelPack
{
    public int format;
    public string language;
    public string pack;
    public bool draft;
    public int level_count;
    public PackChapter[] chapters;
    public string upper;
    public string lower;
    public string credits;
    public string meaning_credit;

    // Only a named pack, such as an event, has these.
    public string kind;
    public string title;
    public string start;
    public string end;
    public bool yearly;
    public int reward;
    public string[] theme;
    public string background;
    public string @base;
    public int first;
    public int last;
    public float share;

    // One file holds these. Level(), GuessGame() and Define() find them in either form.
    public PackLevel[] levels;
    public PackGuessGame guess;
    public PackDefinition[] glossary;

    // A folder's index names its other files.
    public PackFile[] files;
    public string guess_file;
    public string glossary_file;

    [NonSerialized] Func<string, string> read;
    [NonSerialized] Dictionary<string, PackDefinition> definitions;

    public static LevelPack FromJson(string json)
    {
        LevelPack loaded = JsonUtility.FromJson<LevelPack>(json);
        if (loaded == null || loaded.format != 1)
            throw new FormatException("This is not a levelgen export of format 1.");
        if (loaded.level_count == 0 && loaded.levels != null)
            loaded.level_count = loaded.levels.Length;
        return loaded;
    }

    /// <summary>`read` gives a file's text. As in Resources.Load, the name lacks ".json".</summary>
    public static LevelPack FromFolder(Func<string, string> read)
    {
        LevelPack index = FromJson(read("index"));
        index.read = read;
        return index;
    }

    /// <summary>Players count levels from 1. Of a folder, one file of levels is in memory.</summary>
    public PackLevel Level(int number)
    {
        if (number < 1 || number > level_count)
            throw new ArgumentOutOfRangeException("number", pack + " has no level " + number + ".");
        if (!Holds(number))
            levels = Open(Array.Find(files, each => number <= each.last).file).levels;
        return levels[number - levels[0].number];
    }

    /// <summary>A daily pack's level for the player's date, or null. The calendar wraps round.</summary>
    public PackLevel LevelOn(DateTime today)
    {
        if (kind != "daily") return null;
        int days = DaysSince(start, today);
        return days < 0 ? null : Level(days % level_count + 1);
    }

    /// <summary>The guessing game's words, or null if the pack has no such game.</summary>
    public PackGuessGame GuessGame()
    {
        if (!HasGuessGame() && !string.IsNullOrEmpty(guess_file)) guess = Open(guess_file).guess;
        return HasGuessGame() ? guess : null;
    }

    /// <summary>The word to guess on the player's date, or null. The days wrap round.</summary>
    public string WordOn(DateTime today)
    {
        if (GuessGame() == null) return null;
        int count = guess.days.Length;
        return guess.days[(DaysSince(guess.days[0].date, today) % count + count) % count].word;
    }

    /// <summary>Defines a bonus word or a word to guess, or gives null. A PackWord has its own meaning.</summary>
    public PackDefinition Define(string word)
    {
        if (definitions == null)
        {
            LevelPack holder = string.IsNullOrEmpty(glossary_file) ? this : Open(glossary_file);
            definitions = new Dictionary<string, PackDefinition>();
            foreach (PackDefinition entry in holder.glossary ?? new PackDefinition[0])
                definitions[entry.word] = entry;
        }
        PackDefinition found;
        return definitions.TryGetValue(word, out found) ? found : null;
    }

    bool Holds(int number)
    {
        if (levels == null || levels.Length == 0) return false;
        return number >= levels[0].number && number < levels[0].number + levels.Length;
    }

    // Unity may fill a missing object with an empty one, so a test for null is not enough.
    bool HasGuessGame()
    {
        return guess != null && guess.days != null && guess.days.Length > 0;
    }

    LevelPack Open(string file)
    {
        if (read == null)
            throw new InvalidOperationException("This is a folder's index. Use FromFolder.");
        return FromJson(read(Path.GetFileNameWithoutExtension(file)));
    }

    static int DaysSince(string date, DateTime today)
    {
        return (today.Date - DateTime.ParseExact(date, "yyyy-MM-dd", CultureInfo.InvariantCulture)).Days;
    }
}
