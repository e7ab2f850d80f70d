//! The Huffman codes of a Smacker video. Bits are read from the lowest of each byte up.

use crate::{Error, Result};

/// No encoder makes a longer code, and the limit bounds the recursion.
const DEEPEST: u8 = 64;

pub struct Bits<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Bits<'a> {
        Bits { bytes, read: 0 }
    }

    pub fn one(&mut self) -> Result<bool> {
        let byte = self.bytes.get(self.read / 8).ok_or(Error::CutShort("its codes"))?;
        let bit = byte >> (self.read % 8) & 1;
        self.read += 1;
        Ok(bit != 0)
    }

    fn number(&mut self, count: u8) -> Result<u16> {
        (0..count).try_fold(0, |sum, place| Ok(sum | u16::from(self.one()?) << place))
    }
}

#[derive(Clone, Copy)]
enum Node {
    /// The branch for a 0 follows it, and that for a 1 lies here.
    Fork(usize),
    Leaf(u16),
}

struct Tree(Vec<Node>);

impl Tree {
    /// One that is left out always gives 0.
    fn read<L>(bits: &mut Bits, leaves: impl FnOnce(&mut Bits) -> Result<L>) -> Result<Tree>
    where
        L: Fn(&mut Bits) -> Result<u16>,
    {
        if !bits.one()? {
            return Ok(Tree(vec![Node::Leaf(0)]));
        }
        let (leaf, mut tree) = (leaves(bits)?, Tree(Vec::new()));
        tree.grow(bits, &leaf, 0)?;
        bits.one().map(|_| tree)
    }

    fn grow(
        &mut self,
        bits: &mut Bits,
        leaf: &impl Fn(&mut Bits) -> Result<u16>,
        depth: u8,
    ) -> Result<()> {
        Error::limit("the length of a code", depth.into(), DEEPEST.into())?;
        Error::limit("the size of a tree", self.0.len(), 2 << 16)?;
        if !bits.one()? {
            return leaf(bits).map(|value| self.0.push(Node::Leaf(value)));
        }
        let fork = self.0.len();
        self.0.push(Node::Fork(0));
        self.grow(bits, leaf, depth + 1)?;
        self.0[fork] = Node::Fork(self.0.len());
        self.grow(bits, leaf, depth + 1)
    }

    fn next(&self, bits: &mut Bits) -> Result<u16> {
        let mut at = 0;
        loop {
            at = match self.0[at] {
                Node::Fork(far) if bits.one()? => far,
                Node::Fork(_) => at + 1,
                Node::Leaf(value) => return Ok(value),
            };
        }
    }
}

/// A code for words, in which three leaves stand for the last three that it gave.
pub struct Words {
    tree: Tree,
    escapes: [Option<u16>; 3],
    pub recent: [u16; 3],
}

impl Words {
    pub fn read(bits: &mut Bits) -> Result<Words> {
        let mut escapes = [None; 3];
        let tree = Tree::read(bits, |bits| {
            let mut bytes = || Tree::read(bits, |_| Ok(|bits: &mut Bits| bits.number(8)));
            let (low, high) = (bytes()?, bytes()?);
            for escape in &mut escapes {
                *escape = Some(bits.number(16)?);
            }
            Ok(move |bits: &mut Bits| Ok(low.next(bits)? | high.next(bits)? << 8))
        })?;
        Ok(Words { tree, escapes, recent: [0; 3] })
    }

    pub fn next(&mut self, bits: &mut Bits) -> Result<[u8; 2]> {
        let leaf = self.tree.next(bits)?;
        let escape = self.escapes.iter().position(|&it| it == Some(leaf));
        let word = escape.map_or(leaf, |age| self.recent[age]);
        if word != self.recent[0] {
            self.recent = [word, self.recent[0], self.recent[1]];
        }
        Ok(word.to_le_bytes())
    }
}
