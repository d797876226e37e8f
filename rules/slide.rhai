// Put the picture back together. An arrow moves the piece beside the gap that way, and a tap in
// line with the gap slides the whole run.

let size = grid(4, 4, #{ sizes: [2, 10] });

let pieces = [];
for number in 1..size.width * size.height {
    tile(`${number}`, #{ label: number, tint: "#7d74e8" });
    pieces.push(`${number}`);
}

let order = param("order", [], "The start in reading order, with 0 for the gap; shuffled if empty");
let file = param("picture", "harbour", "harbour, balloons, fox, or a picture file");

slides(pieces, #{ order: order, order_param: "order", picture_param: "picture" });
picture(file, #{ numbers: param("numbers", false, "Show numbers over the pieces") });
