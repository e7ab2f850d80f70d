//! Quests. They are listed as the players' objectives.

use muster_jass::Handle;

use crate::script::{Words, native::natives, run::Run, shown::Quest, story::words};

const MOST_QUESTS: usize = 256;
const MOST_ITEMS: usize = 64;

impl Run<'_> {
    fn quest(&mut self, handle: Handle) -> Option<&mut Quest> {
        self.shown().quests.get_mut(&handle)
    }

    fn amend(&mut self, handle: Handle, change: impl FnOnce(&mut Quest)) -> Option<()> {
        let (now, quest) = (self.now(), self.quest(handle)?);
        quest.changed = now;
        change(quest);
        self.list_quests();
        Some(())
    }

    /// Its quest, and its place there.
    fn quest_item(&mut self, item: Handle) -> Option<(Handle, usize)> {
        let mut quests = self.shown().quests.iter();
        quests.find_map(|(&handle, quest)| {
            Some((handle, quest.items.iter().position(|it| it.0 == item)?))
        })
    }

    fn amend_item(
        &mut self,
        item: Handle,
        change: impl FnOnce(&mut (Handle, Option<Words>, bool)),
    ) -> Option<()> {
        let (quest, place) = self.quest_item(item)?;
        self.amend(quest, |quest| change(&mut quest.items[place]))
    }
}

natives! { run;
    CreateQuest() -> quest = {
        let handle = (run.shown().quests.len() < MOST_QUESTS).then(|| run.new_handle())??;
        run.shown().quests.insert(handle, Quest::default());
        handle
    };
    DestroyQuest(it: quest) = {
        run.shown().quests.remove(&it)?.items.iter().map(|item| item.0).chain([it]).for_each(|it| run.vm.release(it));
        run.list_quests();
    };
    QuestSetTitle(it: quest, title: string) = run.amend(it, |it| it.title = Some(words(&title)));
    QuestSetDescription(it: quest, text: string) = run.amend(it, |it| it.description = Some(words(&text)));
    QuestSetRequired(it: quest, on: boolean) = run.amend(it, |it| it.optional = !on);
    QuestSetCompleted(it: quest, on: boolean) = run.amend(it, |it| it.completed = on);
    QuestSetDiscovered(it: quest, on: boolean) = run.amend(it, |it| it.undiscovered = !on);
    QuestSetFailed(it: quest, on: boolean) = run.amend(it, |it| it.failed = on);
    QuestSetEnabled(it: quest, on: boolean) = run.amend(it, |it| it.disabled = !on);
    IsQuestRequired(it: quest) -> boolean = !run.quest(it)?.optional;
    IsQuestCompleted(it: quest) -> boolean = run.quest(it)?.completed;
    IsQuestDiscovered(it: quest) -> boolean = !run.quest(it)?.undiscovered;
    IsQuestFailed(it: quest) -> boolean = run.quest(it)?.failed;
    IsQuestEnabled(it: quest) -> boolean = !run.quest(it)?.disabled;
    QuestCreateItem(it: quest) -> questitem = {
        let handle = (run.quest(it)?.items.len() < MOST_ITEMS).then(|| run.new_handle())??;
        run.quest(it)?.items.push((handle, None, false));
        handle
    };
    QuestItemSetDescription(it: questitem, text: string) = run.amend_item(it, |it| it.1 = Some(words(&text)));
    QuestItemSetCompleted(it: questitem, on: boolean) = run.amend_item(it, |it| it.2 = on);
    IsQuestItemCompleted(it: questitem) -> boolean = run.quest_item(it).and_then(|(quest, place)| Some(run.quest(quest)?.items[place].2))?;
}
