"""The board game: place coins, roll the die, and survive by landing on one."""
