from dianji.cli.main import main

main()
