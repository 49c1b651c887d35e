from golfbed._cli.main import main

main()
