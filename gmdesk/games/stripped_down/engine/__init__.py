"""Stripped Down's rules: totals, making creatures, the fight, and the forecast's tactics."""
