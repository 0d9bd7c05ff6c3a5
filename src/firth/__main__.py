from firth.cli.main import main

main()
