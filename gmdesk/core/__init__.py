"""The words that every game uses, and the questions that every game answers."""
