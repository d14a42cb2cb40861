"""How a player gives themselves away, with proof that survives a look after every round.

Each claim is backed by an e-value: how much better it explains the throws than any account without
it. By Ville's inequality, a false claim's e-value ever reaches 1 / p with a chance of at most p.
"""
