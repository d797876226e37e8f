// Large blockers: `pumpkin` to `pumpkin:4` are 2x2, and `boulder` to `boulder:6` 3x3. A blast, or a match beside it, takes one layer.

let large = #{ piece: true, fixed: true, hit_by: ["blast", "beside"], points: 60,
               help: "Each match beside it, or blast, takes one layer." };
tile("pumpkin", large + #{ shape: ["XX", "XX"], layers: 4, body: "pumpkin-{layer}" });
tile("boulder", large + #{ shape: ["XXX", "XXX", "XXX"], layers: 6, body: "boulder-{layer}" });
