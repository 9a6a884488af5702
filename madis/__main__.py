from madis.cli import main

main()
