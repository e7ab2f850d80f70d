//! Quake's spellings on the command line: `+command ARG...` and options with a single dash.

use std::ffi::OsString;

const SINGLE_DASH: [&str; 6] = ["-data", "-connect", "-config", "-tft", "-roc", "-vid_modes"];

/// Gives such an option the second dash that clap wants.
pub fn respell(argument: OsString) -> OsString {
    let option = SINGLE_DASH.iter().find(|&&option| argument == option);
    option.map_or(argument, |option| format!("-{option}").into())
}

/// Parts the arguments into those for clap and the `+commands`, each with its own arguments. A
/// command ends at the next command or option, so `-5` and `+` are still values.
pub fn split(arguments: impl Iterator<Item = OsString>) -> (Vec<OsString>, Vec<Vec<String>>) {
    let (mut options, mut commands) = (Vec::new(), Vec::<Vec<String>>::new());
    let mut in_command = false;
    for argument in arguments {
        let text = argument.to_string_lossy();
        let after =
            |sign| text.strip_prefix(sign).filter(|name| name.starts_with(char::is_alphabetic));
        let open = commands.last_mut().filter(|_| in_command);
        // What `bind` binds may itself begin with a plus.
        let bound = open.as_ref().is_some_and(|words| words.len() == 2 && words[0] == "bind");
        if let Some(name) = after("+").filter(|_| !bound) {
            commands.push(vec![name.to_owned()]);
            in_command = true;
        } else if SINGLE_DASH.contains(&&*text) {
            options.push(respell(argument));
            in_command = false;
        } else if let Some(words) = open.filter(|_| after("--").is_none()) {
            words.push(text.into_owned());
        } else {
            options.push(argument);
            in_command = false;
        }
    }
    (options, commands)
}

#[cfg(test)]
mod tests {
    #[test]
    fn commands_keep_their_arguments_and_options_end_them() {
        let line = "a.pud +set x -5 + -data d +bind A +select +sv_cheats --headless -tft";
        let (options, commands) = super::split(line.split(' ').map(Into::into));
        assert_eq!(options, ["a.pud", "--data", "d", "--headless", "--tft"]);
        let commands: Vec<_> = commands.iter().map(|words| words.join(" ")).collect();
        assert_eq!(commands, ["set x -5 +", "bind A +select", "sv_cheats"]);
    }
}
