"""A made-up hand with a side pot, for someone who has no history at hand."""

EXAMPLE = """\
PokerStars Hand #1:  Hold'em No Limit ($0.25/$0.50 USD) - 2025/03/01 20:15:00 ET
Table 'Example' 6-max Seat #1 is the button
Seat 1: Button ($30 in chips)
Seat 2: Small ($48.20 in chips)
Seat 3: Big ($51 in chips)
Seat 4: Hero ($50 in chips)
Seat 6: Short ($12 in chips)
Small: posts small blind $0.25
Big: posts big blind $0.50
*** HOLE CARDS ***
Dealt to Hero [Ah Kh]
Hero: raises $1 to $1.50
Short: calls $1.50
Button: calls $1.50
Small: folds
Big: calls $1
*** FLOP *** [2h 7h Jd]
Big: checks
Hero: checks
Short: bets $10.50 and is all-in
Button: raises $18 to $28.50 and is all-in
Big: folds
Hero: calls $28.50
*** TURN *** [2h 7h Jd] [4c]
*** RIVER *** [2h 7h Jd 4c] [9h]
*** SHOW DOWN ***
Hero: shows [Ah Kh] (a flush, Ace high)
Button: shows [Qs Jc] (a pair of Jacks)
Hero collected $36 from side pot
Short: shows [7s 7d] (three of a kind, Sevens)
Hero collected $35.75 from main pot
*** SUMMARY ***
Total pot $73.75 Main pot $35.75. Side pot $36. | Rake $2
Board [2h 7h Jd 4c 9h]
"""
