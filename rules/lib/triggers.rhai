// What sets off a special, besides a match or a blast.

export const FIRES = if param("tap_to_fire", false, "A tap sets off a special") { ["tap"] } else { [] };
