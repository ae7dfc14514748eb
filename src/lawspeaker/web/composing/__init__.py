"""Putting a command together without a board: forms, menus, completion and the draft of a proposal."""
