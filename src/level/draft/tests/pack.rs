use super::*;

/// Each level has its first name for a title.
fn pack(names: &[&str]) -> (TempDir, PackOrder) {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(format!("{name}.toml")), format!("title = '{name}'\nrules = 'saga'")).unwrap();
    }
    let order = PackOrder::read(Location::folder(folder.path()));
    (folder, order)
}

fn listed(order: &PackOrder) -> Vec<String> {
    order.levels.iter().map(|level| format!("{} was {}", level.location.stem(), level.title)).collect()
}

#[test]
fn reordering_renumbers_the_files_and_an_open_draft_goes_with_its_own() {
    let (folder, mut order) = pack(&["10-a", "20-b", "30-c", "40-d"]);
    let mut draft = Draft::open(&Location::disk(&folder.path().join("30-c.toml"))).unwrap();
    draft.follow(&order.reorder(2, 0).unwrap());
    assert_eq!(listed(&order), ["10-c was 30-c", "20-a was 10-a", "30-b was 20-b", "40-d was 40-d"]);
    assert_eq!(draft.location().file_name(), "10-c.toml");
    draft.follow(&order.undo().unwrap());
    assert_eq!(listed(&order), ["10-a was 10-a", "20-b was 20-b", "30-c was 30-c", "40-d was 40-d"]);
    assert_eq!(draft.location().file_name(), "30-c.toml");
}

#[test]
fn files_that_are_only_numbers_change_places_and_those_with_none_get_one() {
    let (_folder, mut order) = pack(&["1", "2"]);
    order.reorder(0, 1).unwrap();
    assert_eq!(listed(&order), ["1 was 2", "2 was 1"]);
    let (_folder, mut order) = pack(&["3d", "apple", "pear"]);
    order.reorder(2, 1).unwrap();
    assert_eq!(listed(&order), ["01-3d was 3d", "02-pear was pear", "03-apple was apple"]);
}

#[test]
fn a_name_that_is_taken_leaves_every_file_as_it_was() {
    let (folder, mut order) = pack(&["01-a", "02-b"]);
    order.reorder(0, 1).unwrap();
    fs::write(folder.path().join("01-a.toml"), "title = 'new'\nrules = 'saga'").unwrap();
    assert!(order.undo().is_err());
    order.refresh();
    assert_eq!(listed(&order), ["01-a was new", "01-b was 02-b", "02-a was 01-a"]);
}

#[test]
fn a_bundled_pack_keeps_its_order() {
    let mut order = PackOrder::read(Location::bundled("levels/saga"));
    assert!(order.reorder(0, 1).unwrap_err().message().contains("bundled"));
}
