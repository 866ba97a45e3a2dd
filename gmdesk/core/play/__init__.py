"""What an action works with: the stage, its questions and the GM's answers."""
