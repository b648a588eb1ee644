from snowrv.cli import main

main()
