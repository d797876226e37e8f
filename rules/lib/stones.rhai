// A `stone` falls but never matches, and stops a stripe. A blast, or a match beside it, breaks it.

tile("stone", #{ stops_lines: true, hit_by: ["blast", "beside"], points: 20,
                 help: "A stone never matches, and stops a stripe. Match beside it to break it." });
