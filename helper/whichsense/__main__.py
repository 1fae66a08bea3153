from whichsense.cli import main

main(prog_name="whichsense")
