"""Running circuits: simulator launch, checking against the oracle, and play."""
