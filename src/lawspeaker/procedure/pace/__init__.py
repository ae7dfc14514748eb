"""Who may propose when, and who is waited for."""
