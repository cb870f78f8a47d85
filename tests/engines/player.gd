# Answers the questions of test_loaders.py with the Godot loader, as Player.cs does with Unity's.
extends SceneTree

const LevelPack = preload("res://level_pack.gd")


func _init():
	var answers = []
	for visit in read("questions.json"):
		var source = visit["source"]
		var pack = LevelPack.new(read(source) if visit.has("parsed") else "res://" + source)
		answers.append([])
		for question in visit["questions"]:
			answers[-1].append(answer(pack, question))
	var file = File.new()
	file.open("res://answers.json", File.WRITE)
	file.store_string(to_json(answers))
	file.close()
	quit()


func read(name):
	var file = File.new()
	file.open("res://" + name, File.READ)
	return parse_json(file.get_as_text())


func answer(pack, question):
	match question[0]:
		"title":
			return pack.facts.get("title", "") + " " + str(pack.level_count)
		"dial":
			return pack.level(question[1]).get("dial", "")
		"board":
			return board(pack, question[1])
		"meaning":
			for placed in pack.level(question[1])["words"]:
				if placed["word"] == question[2]:
					return placed["meaning"]
		"judge":
			return pack.judge(question[1], question[2], question[3])
		"solved":
			return pack.is_solved(question[1], question[2])
		"level on":
			return pack.level_on(question[1]).get("date", "")
		"word on":
			return pack.word_on(question[1])
		"define":
			return pack.define(question[1]).get("meaning", "")


func board(pack, number):
	var level = pack.level(number)
	var letters = {}
	for placed in level["words"]:
		var cells = pack.cells(number, placed["word"])
		for at in range(cells.size()):
			letters[cells[at]] = placed["word"][at]
	var text = ""
	for row in range(level["height"]):
		for column in range(level["width"]):
			text += letters.get(Vector2(column, row), ".")
		text += "/"
	return text.trim_suffix("/")
