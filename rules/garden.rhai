// Swap two neighbours to line up three of a colour. Larger groups leave a special, and two specials
// swap with each other for something greater.
//
// Matches and blasts wear down pumpkins, shake honey from hives, free keys for chests and spread
// moss. A pot breaks only for its own colour.

import "saga";
import "lib/garden";
