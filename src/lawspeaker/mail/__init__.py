"""Playing by mail, and telling players and chat rooms what has happened."""
