//! The CLI's variables and defaults, in the CLI's own order.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;

/// What `stellar keys use`, `network use` and `fees use` put in `config.toml`, by the variable that beats it.
const DEFAULTS: [(&str, &str); 3] =
    [("ACCOUNT", "identity"), ("NETWORK", "network"), ("INCLUSION_FEE", "inclusion_fee")];

pub struct Settings {
    pub folder: PathBuf,
    variables: HashMap<String, String>,
}

impl Settings {
    pub fn load(config_dir: Option<&Path>) -> Result<Self> {
        let from_file = dotenvy::dotenv_iter().into_iter().flatten().map_while(std::result::Result::ok);
        let mut all: HashMap<_, _> = from_file.collect();
        all.extend(
            env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok())),
        );

        // The older spelling wins, as it does in the CLI.
        let mut variables = HashMap::new();
        for prefix in ["STELLAR_", "SOROBAN_"] {
            let spelled = all.iter().filter_map(|(name, value)| Some((name.strip_prefix(prefix)?, value)));
            variables.extend(spelled.map(|(name, value)| (name.to_owned(), value.clone())));
        }
        let named =
            config_dir.map(Path::to_owned).or_else(|| variables.get("CONFIG_HOME").map(PathBuf::from));
        let folder = named.map_or_else(|| usual_folder(all.get("XDG_CONFIG_HOME")), Ok)?;

        let config = files::open(&folder.join("config.toml"), |text| {
            text.parse::<toml::Table>().or(Err(files::DAMAGED))
        })?;
        for (name, key) in DEFAULTS {
            // Under `stellar dots`, the CLI has filled these in from its own folder, and says so.
            if variables.get(&format!("{name}_SOURCE")).is_some_and(|source| source == "use") {
                variables.remove(name);
            }
            let default = config.as_ref().and_then(|config| match config.get("defaults")?.get(key)? {
                toml::Value::Integer(number) => Some(number.to_string()),
                other => other.as_str().map(str::to_owned),
            });
            if let Some(default) = default {
                variables.entry(name.to_owned()).or_insert(default);
            }
        }
        Ok(Self { folder, variables })
    }

    /// By its name after `STELLAR_`.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str)
    }

    /// Where the CLI keeps a named thing. None for a name that it would not take, such as a path.
    pub fn file(&self, kind: &str, name: &str, extension: &str) -> Option<PathBuf> {
        crate::values::is_plain_name(name).then(|| self.folder.join(kind).join(format!("{name}.{extension}")))
    }
}

fn usual_folder(xdg_home: Option<&String>) -> Result<PathBuf> {
    let parent = xdg_home.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".config")));
    let parent = parent.ok_or(Error::failed("There is no home folder. Give --config-dir."))?;
    let [newer, older] = ["stellar", "soroban"].map(|name| parent.join(name));
    Ok(if older.exists() && !newer.exists() { older } else { newer })
}
