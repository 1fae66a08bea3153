"""What the reader chooses to keep: saved words, and corrections of the ranking."""
