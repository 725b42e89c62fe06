"""Records every write of an evening's play, then checks the disk as any power cut would leave it."""
