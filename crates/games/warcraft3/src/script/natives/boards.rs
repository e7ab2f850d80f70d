//! Multiboards and leaderboards.

use muster_jass::Handle;
use muster_mechanics::Owners;

use crate::script::{
    native::natives,
    run::Run,
    shown::{Board, BoardRow},
    story::words,
    things::Thing,
};

const MOST_ROWS: usize = 128;
const MOST_COLUMNS: usize = 32;

impl Run<'_> {
    fn board(&mut self, handle: Handle) -> Option<&mut Board> {
        self.shown().boards.get_mut(&handle)
    }

    fn new_board(&mut self, holders: Option<Owners>) -> Option<Handle> {
        let handle = self.new_handle()?;
        self.shown().boards.insert(handle, Board { holders, ..Board::default() });
        Some(handle)
    }

    fn drop_board(&mut self, handle: Handle) -> Option<()> {
        self.shown().boards.remove(&handle).map(|_| self.vm.release(handle))
    }

    /// Only one multiboard is up at a time.
    fn display(&mut self, handle: Handle, on: bool) -> Option<()> {
        let (these, is_multiboard) = (self.audience(), self.board(handle)?.holders.is_none());
        let others = self
            .shown()
            .boards
            .values_mut()
            .filter(|it| on && is_multiboard && it.holders.is_none());
        others.for_each(|other| other.audience.set(these, false));
        self.board(handle)?.audience.set(these, on);
        Some(())
    }

    fn board_row(&mut self, board: Handle, place: i32) -> Option<&mut BoardRow> {
        self.board(board)?.rows.get_mut(usize::try_from(place).ok()?)
    }

    fn sort<K: Ord>(
        &mut self,
        board: Handle,
        rising: bool,
        key: impl Fn(&BoardRow) -> K,
    ) -> Option<()> {
        let order = |a: &BoardRow, b: &BoardRow| {
            if rising { key(a).cmp(&key(b)) } else { key(b).cmp(&key(a)) }
        };
        self.board(board).map(|it| it.rows.sort_by(order))
    }
}

natives! { run;
    CreateMultiboard() -> multiboard = run.new_board(None)?;
    DestroyMultiboard(it: multiboard) = run.drop_board(it);
    MultiboardDisplay(it: multiboard, on: boolean) = run.display(it, on);
    IsMultiboardDisplayed(it: multiboard) -> boolean = run.audience().meets(run.board(it)?.audience);
    MultiboardMinimize(it: multiboard, on: boolean) = {
        let these = run.audience();
        run.board(it)?.minimised.set(these, on);
    };
    IsMultiboardMinimized(it: multiboard) -> boolean = run.audience().meets(run.board(it)?.minimised);
    MultiboardClear(it: multiboard) = run.board(it)?.rows.clear();
    MultiboardSetTitleText(it: multiboard, title: string) = run.board(it)?.title = Some(words(&title));
    MultiboardGetTitleText(it: multiboard) -> string = run.board(it)?.title.clone()?.read(run.world);
    MultiboardSetRowCount(it: multiboard, count: integer) = run.board(it)?.rows.resize(MOST_ROWS.min(count.max(0) as usize), BoardRow::default());
    MultiboardGetRowCount(it: multiboard) -> integer = run.board(it)?.rows.len() as i32;
    MultiboardSetColumnCount(it: multiboard, count: integer) = {
        let board = run.board(it)?;
        board.columns = MOST_COLUMNS.min(count.max(0) as usize);
        board.rows.iter_mut().for_each(|row| _ = row.cells.split_off(&board.columns));
    };
    MultiboardGetColumnCount(it: multiboard) -> integer = run.board(it)?.columns as i32;
    MultiboardSetItemsValue(it: multiboard, text: string) = {
        let board = run.board(it)?;
        board.rows.iter_mut().for_each(|row| row.cells = (0..board.columns).map(|column| (column, words(&text))).collect());
    };
    MultiboardGetItem(it: multiboard, row: integer, column: integer) -> multiboarditem =
        run.make(Thing::BoardCell(it, row.try_into().ok()?, column.try_into().ok()?))?;
    MultiboardReleaseItem(it: multiboarditem) = run.destroy(it);
    MultiboardSetItemValue(it: multiboarditem, text: string) = {
        let Thing::BoardCell(board, row, column) = *run.thing(it)? else { return None };
        run.board(board).filter(|it| column < it.columns)?.rows.get_mut(row)?.cells.insert(column, words(&text))
    };

    CreateLeaderboard() -> leaderboard = run.new_board(Some(Owners(0)))?;
    DestroyLeaderboard(it: leaderboard) = run.drop_board(it);
    LeaderboardDisplay(it: leaderboard, on: boolean) = run.display(it, on);
    IsLeaderboardDisplayed(it: leaderboard) -> boolean = run.audience().meets(run.board(it)?.audience);
    PlayerSetLeaderboard(slot: player, it: leaderboard) = {
        let holder = Owners::of(run.owner(slot));
        for (&handle, board) in &mut run.shown().boards {
            board.holders.iter_mut().for_each(|holders| holders.set(holder, handle == it));
        }
    };
    PlayerGetLeaderboard(slot: player) -> leaderboard = {
        let holder = run.owner(slot);
        *run.shown().boards.iter().find(|(_, it)| it.holders.is_some_and(|it| it.contains(holder)))?.0
    };
    LeaderboardSetLabel(it: leaderboard, title: string) = run.board(it)?.title = Some(words(&title));
    LeaderboardGetLabelText(it: leaderboard) -> string = run.board(it)?.title.clone()?.read(run.world);
    LeaderboardGetItemCount(it: leaderboard) -> integer = run.board(it)?.rows.len() as i32;
    // The panel always fits its rows.
    LeaderboardSetSizeByItemCount(_: leaderboard, _: integer) = ();
    LeaderboardAddItem(it: leaderboard, label: string, value: integer, slot: player) =
        run.board(it).filter(|it| it.rows.len() < MOST_ROWS)?.rows.push(BoardRow { cells: [(0, words(&label))].into(), value, player: Some(slot) });
    LeaderboardRemoveItem(it: leaderboard, place: integer) = {
        run.board_row(it, place)?;
        run.board(it)?.rows.remove(place as usize)
    };
    LeaderboardRemovePlayerItem(it: leaderboard, slot: player) = run.board(it)?.rows.retain(|row| row.player != Some(slot));
    LeaderboardClear(it: leaderboard) = run.board(it)?.rows.clear();
    LeaderboardHasPlayerItem(it: leaderboard, slot: player) -> boolean = run.board(it)?.rows.iter().any(|row| row.player == Some(slot));
    LeaderboardGetPlayerIndex(it: leaderboard, slot: player) -> integer =
        run.board(it)?.rows.iter().position(|row| row.player == Some(slot)).map_or(-1, |place| place as i32);
    LeaderboardSetItemValue(it: leaderboard, place: integer, value: integer) = run.board_row(it, place)?.value = value;
    LeaderboardSetItemLabel(it: leaderboard, place: integer, label: string) = run.board_row(it, place)?.cells.insert(0, words(&label));
    LeaderboardSortItemsByValue(it: leaderboard, rising: boolean) = run.sort(it, rising, |row| row.value);
    LeaderboardSortItemsByPlayer(it: leaderboard, rising: boolean) = run.sort(it, rising, |row| row.player);
}
