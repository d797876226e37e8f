// A `hive` never breaks. Each blast, and each match beside it, gives one `honey` to collect.

tile("honey", #{ hit_by: [], points: 100 });
tile("hive", #{ fixed: true, lasts: true, hit_by: ["blast", "beside"], gives: "honey",
                help: "Each match beside a hive shakes out some honey." });
