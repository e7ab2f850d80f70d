use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::mutation::largest_allocation;
use super::write;
use crate::mpq::cipher::{self, Hash};
use crate::source::Store;
use crate::{Archive, Cause, Mpq, Source, mock, open_archive, open_path};

fn archive(name: &str, bytes: Vec<u8>) -> Arc<dyn Archive> {
    Source::memory(name, bytes).into_archive().unwrap()
}

fn read(archive: &dyn Archive, name: &str) -> Vec<u8> {
    archive.open(name).unwrap().read_all().unwrap()
}

fn names(archive: &dyn Archive) -> Vec<String> {
    archive.members().unwrap().into_iter().map(|member| member.name).collect()
}

fn varied(size: u32) -> Vec<u8> {
    (0..size).map(|at| (at.wrapping_mul(at) >> 9) as u8).collect()
}

fn set_word(bytes: &mut [u8], word: usize, change: impl Fn(u32) -> u32) {
    let word = &mut bytes.as_chunks_mut().0[word];
    *word = change(u32::from_le_bytes(*word)).to_le_bytes();
}

#[test]
fn archives_nest_at_an_offset_in_any_letter_case() {
    let war = mock::war(1000, &[&b"raw"[..], b"packed with more than eight bytes"]);
    let pack = mock::pk3(&[("Данные/Main.WAR", war)]);
    let installer = [vec![b'M'; 1024], mock::mpq(&[("files\\inner.pk3", pack)])].concat();
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "a & b; 'c'.iso", mock::iso(&[("SETUP/INSTALL.EXE", installer)]));
    let inner =
        home.path().join("a & b; 'c'.iso/setup/install.exe/FILES\\inner.pk3/данные/main.war");
    assert_eq!(open_path(&inner.join("0")).unwrap().read_all().unwrap(), b"raw");
    assert!(read(&*open_archive(&inner).unwrap(), "1").ends_with(b"eight bytes"));
    assert!(open_path(&inner.join("2")).is_err_and(|error| error.is_missing()));
}

#[test]
fn a_raw_disc_image_reads_as_a_plain_one() {
    let plain = mock::iso(&[("A.BIN", varied(5000))]);
    let header = [&[0][..], &[0xff; 10], &[0, 0, 2, 0, 1]].concat();
    let raw = plain.chunks(2048).flat_map(|sector| [&header, sector, &[0xEC; 288]].concat());
    assert_eq!(read(&*archive("cd.bin", raw.collect()), "a.bin"), varied(5000));
}

#[test]
fn the_mpq_crate_reads_the_same_bytes() {
    let bytes = mock::mpq(&[("a\\b.bin", varied(8192 + 100)), ("c", vec![7; 400])]);
    let mut theirs = mpq::Archive::load(bytes.clone()).unwrap();
    for name in ["a\\b.bin", "c"] {
        let file = theirs.open_file(name).unwrap();
        let mut expected = vec![0; file.size() as usize];
        file.read(&mut theirs, &mut expected).unwrap();
        assert_eq!(read(&*archive("a.mpq", bytes.clone()), name), expected);
    }
}

#[test]
fn any_range_of_a_member_can_be_read() {
    let content = varied(300_001);
    let mut member = archive("a.mpq", mock::mpq(&[("a", &content)])).open("a").unwrap();
    for (offset, count) in [(0, 1), (4095, 2), (4096, 4096), (10, 290_000), (299_999, 2)] {
        assert_eq!(member.read_up_to(offset as u64, count).unwrap(), content[offset..][..count]);
    }
    let mut streamed = Vec::new();
    member.read_to_end(&mut streamed).unwrap();
    assert_eq!(streamed, content);
}

#[test]
fn locales_code_pages_and_lost_names_are_handled() {
    let bytes = mock::mpq_with_locales(&[
        (b"greeting", 0, b"hello"),
        (b"greeting", 0x407, b"hallo"),
        (b"caf\xe9", 0, b"coffee"),
        (b"secret", 0, b"found without a name"),
        (b"(listfile)", 0, b"greeting\r\nGREETING;absent\r\n"),
    ]);
    let english = archive("a.mpq", bytes.clone());
    let german = Mpq::with_locale(&Source::memory("a.mpq", bytes), 0x407).unwrap();
    assert_eq!([read(&*english, "greeting"), read(&german, "greeting")], [b"hello", b"hallo"]);
    assert_eq!(read(&german, "café"), b"coffee");
    assert_eq!(names(&german), ["(listfile)", "greeting", "(unnamed)/2", "(unnamed)/3"]);
    assert_eq!(read(&german, "(unnamed)/3"), b"found without a name");
}

/// D7 of the faults that players report.
#[test]
fn a_protected_map_loads_in_bounded_memory() {
    let mut map = mock::mpq(&[("staredit\\scenario.chk", varied(9000)), ("liar", varied(9))]);
    let block_table = map.len() - 32;
    let key = cipher::hash(b"(block table)", Hash::Key);
    cipher::decrypt(&mut map[block_table..], key);
    set_word(&mut map[block_table..], 3, |flags| flags | 0x0300_0000);
    set_word(&mut map[block_table..], 6, |_| u32::MAX);
    cipher::encrypt(&mut map[block_table..], key);
    for (word, junk) in
        [(1, 0x7000_0000), (2, u32::MAX), (3, 0xff00_0002), (6, 1 << 28), (7, 0xffff)]
    {
        set_word(&mut map, word, |true_value| true_value | junk);
    }
    let decoy = |size: u8| [&b"MPQ\x1a"[..], &[size, 0, 0, 0], &[0x77; 504]].concat();
    let file = [b"PK".repeat(256), decoy(8), decoy(32), map].concat();
    let largest = largest_allocation(|| {
        let map = archive("a.scx", file);
        assert_eq!(read(&*map, "staredit/scenario.chk"), varied(9000));
        assert!(map.open("liar").is_err_and(|error| error.to_string().contains("over the limit")));
    });
    assert!(largest < 1 << 20, "{largest}");
}

#[test]
fn mounting_500_megabytes_reads_only_the_tables() {
    const GAP: u32 = 500 << 20;
    /// An archive whose tables have been moved far from its header.
    struct Stretched(Vec<u8>, Arc<AtomicUsize>);
    impl Store for Stretched {
        fn fill(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Cause> {
            self.1.fetch_add(buffer.len(), Ordering::Relaxed);
            let bytes = self.0.iter().skip((offset % u64::from(GAP)) as usize);
            buffer.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
            Ok(())
        }
    }
    let mut bytes = mock::mpq(&[("a", b"near the start")]);
    [2, 4, 5].into_iter().for_each(|word| set_word(&mut bytes, word, |place| place + GAP));
    let (size, counter) = (u64::from(GAP) + bytes.len() as u64, Arc::<AtomicUsize>::default());
    let mounted = Source::new("big.mpq", Stretched(bytes, counter.clone()), size).into_archive();
    assert!(counter.load(Ordering::Relaxed) < 5000);
    assert_eq!(read(&*mounted.unwrap(), "a"), b"near the start");
}

#[test]
fn an_archive_cut_anywhere_says_so() {
    let files = [("0", varied(3000)), ("1", varied(200))];
    let entries = files.clone().map(|(_, bytes)| bytes);
    for (whole, mark) in [
        (mock::mpq(&files), 4),
        (mock::war(1000, &entries), 4),
        (mock::pk3(&files), 2),
        (mock::iso(&files), 33 << 10),
    ] {
        let end = whole.iter().rposition(|&byte| byte != 0).unwrap();
        // A WAR file that ends just where its last entry starts looks as if that were unused.
        for length in (mark..end).step_by(13).filter(|length| !(3020..3024).contains(length)) {
            let cut = Source::memory("cut", whole[..length].to_vec()).into_archive();
            let read = cut.and_then(|cut| {
                ["0", "1"].iter().try_for_each(|n| cut.open(n)?.read_all().map(drop))
            });
            assert!(
                read.as_ref().is_err_and(|e| e.to_string().contains("cut short")),
                "{length}: {read:?}"
            );
        }
    }
}

#[test]
fn a_folder_gives_nothing_from_outside() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "secret", "no");
    write(home.path(), "mod/Art/Серф.PNG", "yes");
    let folder = open_archive(&home.path().join("mod")).unwrap();
    assert_eq!(read(&*folder, "art\\серф.png"), b"yes");
    assert!(!folder.contains("../secret") && !folder.contains("art/../../secret"));
    assert!(!folder.contains(&home.path().join("secret").to_string_lossy()));
}
