// Pumpkins, pots, hives, chests and moss together, with the gravity that the param `gravity` asks for.

import "pumpkins";
import "pots";
import "hives";
import "chests";
import "moss";

switch param("gravity", "steady", #{ help: "What changes the way that tiles fall", choices: ["steady", "water", "wind"] }) {
    "water" => { import "water"; }
    "wind"  => { import "wind"; }
    _       => gravity("down"),
}
