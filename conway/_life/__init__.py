"""The game itself: rules, boards, the engines that step them, and what a pattern does."""
