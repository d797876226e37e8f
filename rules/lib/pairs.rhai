// What two specials do when they are swapped. Import it after the specials that the game has.

let stripes = ["row", "column"].filter(|name| is_tile(name));
let wrapped = ["wrapped"].filter(|name| is_tile(name));
let fish    = ["fish"].filter(|name| is_tile(name));

pair(stripes, stripes, #{ blast: cross() });
pair(stripes, wrapped, #{ blast: cross(3) });
pair(fish, fish, #{ blast: seek(3) });
pair(fish, stripes + wrapped, #{ blast: seek(1), carry: true });

if is_tile("wrapped") {
    tile("ember:great", #{ blast: area(2), fires: "rest", hit_by: [], swappable: false, sprite: ["wrapper", "ember"] });
    pair(wrapped, wrapped, #{ blast: area(2), leaves: "ember:great" });
}
