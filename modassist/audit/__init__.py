"""What players can check afterwards: the reveal, its verification, and the whole story."""
