from levelgen.cli import main

main(prog_name="levelgen")
