// Help that a level may grant under [boosters]. Using one costs no move.

booster("hammer",  #{ blast: area(0) });
booster("swap",    #{ does: "swap", sprite: "free-swap" });
booster("shuffle", #{ does: "shuffle" });
