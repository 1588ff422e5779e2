# The pgon program.
