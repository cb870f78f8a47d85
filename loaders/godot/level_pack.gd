# Reads what `levelgen export` writes, in Godot 3 or 4. Give it the parsed JSON:
#
#     const LevelPack = preload("res://level_pack.gd")
#     var pack = LevelPack.new(JSON.parse_string(FileAccess.get_file_as_string("res://levels.json")))
#
# In Godot 3, read the text with File and parse it with parse_json().

var language: String
var levels: Array


func _init(exported: Dictionary):
	if exported.get("format") != 1:
		push_error("This is not a levelgen export of format 1.")
		return
	language = exported["language"]
	levels = exported["levels"]


# Players count levels from 1.
func level(number: int) -> Dictionary:
	return levels[number - 1]


# The cells that the word fills, or none if it is not on the board. x is the column, and y is the
# row from the top.
func cells(number: int, spelled: String) -> Array:
	var found = []
	for placed in level(number)["words"]:
		if placed["word"] == spelled:
			var step = Vector2(1, 0) if placed["direction"] == "across" else Vector2(0, 1)
			for letter in range(spelled.length()):
				found.append(Vector2(placed["column"], placed["row"]) + step * letter)
	return found


func is_bonus(number: int, spelled: String) -> bool:
	return spelled in level(number)["bonus"]
