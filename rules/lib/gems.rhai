// Eight colours, of which the param `colours` says how many are dealt. Each of those weighs 10.

const GEMS = [["red", "R"], ["green", "G"], ["blue", "B"], ["yellow", "Y"],
              ["purple", "P"], ["orange", "O"], ["cyan", "C"], ["pink", "K"]];
const DEALT = param("colours", 6, #{ help: "How many colours are dealt", min: 2, max: 8 });

for (gem, number) in GEMS {
    tile(gem[0], #{ key: gem[1], weight: if number < DEALT { 10 } else { 0 } });
}
