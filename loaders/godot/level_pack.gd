# Reads what `levelgen export` writes, in Godot 3 or 4. Give it a folder, of which it reads each
# file only when it is needed, or one .json file, or JSON that you have parsed:
#
#     const LevelPack = preload("res://level_pack.gd")
#     var pack = LevelPack.new("res://levels/en")
#     if pack.judge(1, swiped, found) == LevelPack.Verdict.ON_BOARD:
#         reveal(pack.cells(1, swiped))
#
# Godot reads every number of JSON as a float.

enum Verdict { NOT_A_WORD, ON_BOARD, BONUS, ALREADY_FOUND }

# The export's keys, such as "title", "reward" and "theme". It is empty if the export was not read.
var facts: Dictionary = {}
var language: String
var level_count: int = 0
# The levels in memory: all those of one file, or the last that were read from a folder.
var levels: Array = []

var _folder: String = ""
var _definitions = null


func _init(source):
	var exported = source
	if source is String:
		if source.get_extension() == "json":
			_folder = source.get_base_dir()
			exported = _read(source.get_file())
		else:
			_folder = source
			exported = _read("index.json")
	if exported.get("format") != 1:
		push_error("This is not a levelgen export of format 1.")
		return
	facts = exported
	language = exported["language"]
	levels = exported.get("levels", [])
	level_count = int(exported.get("level_count", levels.size()))


# Players count levels from 1. A level that the pack lacks is empty.
func level(number: int) -> Dictionary:
	if number < 1 or number > level_count:
		return {}
	if not _holds(number):
		for listed in facts["files"]:
			if listed["first"] <= number and number <= listed["last"]:
				levels = _read(listed["file"]).get("levels", [])
	return levels[number - int(levels[0]["number"])] if _holds(number) else {}


# Judges the dial's letters in the order swiped. Add a good word to `found`.
func judge(number: int, swiped: String, found: Array = []) -> int:
	if swiped in found:
		return Verdict.ALREADY_FOUND
	if cells(number, swiped).size() > 0:
		return Verdict.ON_BOARD
	return Verdict.BONUS if is_bonus(number, swiped) else Verdict.NOT_A_WORD


func is_solved(number: int, found: Array) -> bool:
	for placed in level(number)["words"]:
		if not placed["word"] in found:
			return false
	return true


# The cells that the word fills, or none if it is not on the board. x is the column, and y is the
# row from the top.
func cells(number: int, spelled: String) -> Array:
	var filled = []
	for placed in level(number)["words"]:
		if placed["word"] == spelled:
			var step = Vector2(1, 0) if placed["direction"] == "across" else Vector2(0, 1)
			for letter in range(spelled.length()):
				filled.append(Vector2(placed["column"], placed["row"]) + step * letter)
	return filled


func is_bonus(number: int, spelled: String) -> bool:
	return spelled in level(number)["bonus"]


# A daily pack's level for the player's date, such as "2027-01-31". It is empty before the first
# day, and the calendar wraps round after the last.
func level_on(date: String) -> Dictionary:
	if facts.get("kind") != "daily":
		return {}
	var days = _day_number(date) - _day_number(facts["start"])
	return {} if days < 0 else level(days % level_count + 1)


# The guessing game's words. It is empty if the pack has no such game.
func guess_game() -> Dictionary:
	if facts.has("guess_file") and not facts.has("guess"):
		facts["guess"] = _read(facts["guess_file"]).get("guess", {})
	return facts.get("guess", {})


# The word to guess on the player's date, or "". The days wrap round.
func word_on(date: String) -> String:
	var days = guess_game().get("days", [])
	if days.size() == 0:
		return ""
	return days[posmod(_day_number(date) - _day_number(days[0]["date"]), days.size())]["word"]


# Defines a bonus word or a word to guess. A board word has its "meaning" in its level.
func define(word: String) -> Dictionary:
	if _definitions == null:
		var holder = _read(facts["glossary_file"]) if facts.has("glossary_file") else facts
		_definitions = {}
		for entry in holder.get("glossary", []):
			_definitions[entry["word"]] = entry
	return _definitions.get(word, {})


func _holds(number: int) -> bool:
	return levels.size() > 0 and levels[0]["number"] <= number and number <= levels[-1]["number"]


# Godot 3 and 4 have different classes for files and JSON, and each refuses a script that names the
# other's. So the classes are found by name.
func _read(file_name: String) -> Dictionary:
	var path = _folder.trim_suffix("/") + "/" + file_name
	if _folder.ends_with("://") or _folder == "":
		path = _folder + file_name
	var parsed = null
	if Engine.get_version_info()["major"] >= 4:
		var resource = load(path)
		if resource != null:
			parsed = resource.get("data")
	else:
		var file = ClassDB.call("instance", "_File")
		if file.open(path, 1) == OK:  # 1 is File.READ.
			parsed = Engine.get_singleton("JSON").call("parse", file.get_as_text()).result
			file.close()
	if parsed is Dictionary:
		return parsed
	push_error(path + " is missing, or is not JSON.")
	return {}


# Counts days from a fixed day long ago. The year starts in March here, so a leap day comes last.
func _day_number(date: String) -> int:
	var parts = date.split("-")
	var year = int(parts[0])
	var month = int(parts[1]) - 3
	if month < 0:
		year -= 1
		month += 12
	var leap_days = floor(year / 4.0) - floor(year / 100.0) + floor(year / 400.0)
	return int(365 * year + leap_days + floor((153 * month + 2) / 5.0)) + int(parts[2])
