INCLUDE inn-news.ink
VAR coins = 3

The fire is low, and the slime behind the bar has no hands.
- (bar)
Slime: What will it be? You have {coins} {coins == 1:coin|coins}.
+ {coins > 0} [Soup]
    ~ coins = coins - 1
    Slime: Today it is {~leek|nettle|stone|moss} soup.
+ {coins > 0} [Dice, for a coin]
    ~ temp roll = RANDOM(1, 6)
    ~ coins = coins + 2 * (roll > 3) - 1
    Hero: A {roll}. {roll > 3:Mine!|Bother.}
+ [Any news?]
    -> news ->
- -> bar
