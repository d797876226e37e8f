// Drag a whole row or column round to bring three of a colour together. They need not be in a line.

grid(7, 7);
import "lib/gems";
import "lib/jelly";
import "lib/locks";

pattern("group", connected(3), #{ score: 50, per_extra: 30 });
scoring(#{ cascade: 0.5, move_left: 100 });

shifts();
gravity("down");
refill();
when_stuck("shuffle");
