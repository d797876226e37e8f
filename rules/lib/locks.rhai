// A tile under a `lock` matches but cannot move. A match or a blast takes only the lock.

tile("lock", #{ layer: "cover", holds: true, points: 20,
                help: "A locked tile cannot move. Match it where it is to break the lock." });
