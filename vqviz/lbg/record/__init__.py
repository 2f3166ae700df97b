"""What a run keeps: passes, decisions, replay and counting."""
