// Tap a group of two or more to clear it. The larger the group, the more each tile is worth.
//
// Tiles fall, and empty columns close up. Clearing the whole board earns 1000 more.

grid(12, 9);
import "lib/gems";

pattern("group", connected(2), #{ auto: false, score: "worth" });
input("tap", #{ alike: "patch" });
scoring(#{ move_left: 50 });
gravity("down");
when_stuck("lose");

fn worth(g, group) { group.size * (group.size - 1) * 5 }

fn on_turn_end(g) {
    g.collapse("left");
    if g.count("") == g.area {
        g.add("score", 1000);
        g.say("Not a tile left!");
    }
}
