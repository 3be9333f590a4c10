"""The command line. Each command parses, calls and prints, and is imported only when it runs."""
