"""`python -m app` is the `receipts` command. The launcher and the frozen build start here."""

from app.cli.main import main

main()
