// A tile under a `lock` matches but cannot move. A match or a blast takes only the lock.

tile("lock", #{ layer: "cover", holds: true, points: 20 });
