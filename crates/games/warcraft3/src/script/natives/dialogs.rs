//! Dialogs, and the windows of timers.

use muster_jass::Handle;

use crate::{
    script::{
        native::natives,
        run::Run,
        shown::{Button, Dialog, TimerDialog},
        story::words,
    },
    space,
};

const MOST_BUTTONS: usize = 64;

impl Run<'_> {
    fn add_button(&mut self, dialog: Handle, label: &str, quits: bool) -> Option<Handle> {
        self.shown().dialogs.get(&dialog).filter(|it| it.buttons.len() < MOST_BUTTONS)?;
        let (handle, shown) = (self.new_handle()?, self.shown());
        shown.buttons_made = shown.buttons_made.wrapping_add(1);
        let button = Button { handle, number: shown.buttons_made, label: words(label), quits };
        shown.dialogs.get_mut(&dialog)?.buttons.push(button);
        Some(handle)
    }

    fn clear_dialog(&mut self, dialog: Handle) -> Option<()> {
        let old = std::mem::take(self.shown().dialogs.get_mut(&dialog)?);
        old.buttons.iter().for_each(|button| self.vm.release(button.handle));
        Some(())
    }

    fn timer_dialog(&mut self, handle: Handle) -> Option<&mut TimerDialog> {
        self.shown().timers.get_mut(&handle)
    }
}

natives! { run;
    DialogCreate() -> dialog = run.new_handle().inspect(|&it| _ = run.shown().dialogs.insert(it, Dialog::default()))?;
    DialogDestroy(it: dialog) = run.clear_dialog(it).and(run.shown().dialogs.remove(&it)).map(|_| run.vm.release(it));
    DialogClear(it: dialog) = run.clear_dialog(it);
    DialogSetMessage(it: dialog, text: string) = run.shown().dialogs.get_mut(&it)?.message = Some(words(&text));
    DialogAddButton(it: dialog, label: string, _: integer) -> button = run.add_button(it, &label, false)?;
    DialogAddQuitButton(it: dialog, _: boolean, label: string, _: integer) -> button = run.add_button(it, &label, true)?;
    DialogDisplay(to: player, it: dialog, on: boolean) = {
        let these = run.audience_of(to);
        run.shown().dialogs.get_mut(&it)?.audience.set(these, on);
    };

    CreateTimerDialog(timer: timer) -> timerdialog =
        run.new_handle().inspect(|&it| _ = run.shown().timers.insert(it, TimerDialog { timer, ..TimerDialog::default() }))?;
    DestroyTimerDialog(it: timerdialog) = run.shown().timers.remove(&it).map(|_| run.vm.release(it));
    TimerDialogSetTitle(it: timerdialog, title: string) = run.timer_dialog(it)?.title = Some(words(&title));
    TimerDialogSetRealTimeRemaining(it: timerdialog, seconds: real) = run.timer_dialog(it)?.ends = Some(run.now() + space::ticks(seconds));
    TimerDialogDisplay(it: timerdialog, on: boolean) = {
        let these = run.audience();
        run.timer_dialog(it)?.audience.set(these, on);
    };
    IsTimerDialogDisplayed(it: timerdialog) -> boolean = run.audience().meets(run.timer_dialog(it)?.audience);
}
