// Reads what `levelgen export` writes:
//
//     LevelPack pack = LevelPack.FromJson(Resources.Load<TextAsset>("levels").text);
//     PackLevel level = pack.Level(1);

using System;
using UnityEngine;

[Serializable]
public class PackWord
{
    public string word;
    public int row;
    public int column;
    public string direction;

    /// <summary>The cell of the word's nth letter: x is its column, y its row from the top.</summary>
    public Vector2Int Cell(int letter)
    {
        bool across = direction == "across";
        return new Vector2Int(column + (across ? letter : 0), row + (across ? 0 : letter));
    }
}

[Serializable]
public class PackLevel
{
    public int number;
    public string chapter;
    public string dial;
    public int width;
    public int height;
    public float difficulty;
    public int seconds;
    public float hints;
    public string sticking_word;
    public float hit_rate;
    public string[] rows;
    public PackWord[] words;
    public string[] bonus;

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
public class LevelPack
{
    public int format;
    public string language;
    public string pack;
    public PackLevel[] levels;

    public static LevelPack FromJson(string json)
    {
        LevelPack loaded = JsonUtility.FromJson<LevelPack>(json);
        if (loaded == null || loaded.format != 1)
            throw new FormatException("This is not a levelgen export of format 1.");
        return loaded;
    }

    /// <summary>Players count levels from 1.</summary>
    public PackLevel Level(int number)
    {
        return levels[number - 1];
    }
}
