"""One module a subcommand. They import the API only when they run, which keeps `--help` quick."""
