//! Text that every TeX engine prints as it is.

use unicode_normalization::UnicodeNormalization;

/// Prints its first argument, a character, if the engine and the font have it, and else its second.
const EITHER: &str = r"\either";
/// Prints the two halves of a character's number.
const NUMBERED: &str = r"\numbered";

/// The definitions that escaped text needs. They stand in the picture, to be copied with it.
pub(super) fn definitions(escaped: &str) -> String {
    let either = r"\def\either#1#2{\ifdefined\Umathcode\iffontchar\font`#1 #1\else#2\fi
  \else\ifcsname u8:\detokenize{#1}\endcsname#1\else#2\fi\fi}
";
    let numbered = r"% Where a number stands for a letter, use LuaLaTeX or XeLaTeX with \setsansfont{A font that has it}.
\def\numbered#1#2{\scalebox{0.45}{\frame{\shortstack{#1\\#2}}}}
";
    let wider_font = r"\ifdefined\setsansfont\IfFontExistsTF{Liberation Sans}{\setsansfont{Liberation Sans}}
  {\IfFontExistsTF{Arial}{\setsansfont{Arial}}{}}\fi
";
    let has_greek_or_cyrillic = escaped.contains(|c| matches!(c, '\u{370}'..='\u{52f}'));
    let all = [
        (escaped.contains(EITHER), either),
        (escaped.contains(NUMBERED), numbered),
        (has_greek_or_cyrillic, wider_font),
    ];
    all.into_iter()
        .filter_map(|(is_needed, definition)| is_needed.then_some(definition))
        .collect()
}

const SYMBOLS: &str = "≤leq ≥geq ≠neq ≈approx ∞infty ∅emptyset ∈in ∩cap ∪cup ∧wedge ∨vee ⊂subset ⊆subseteq \
    →rightarrow ←leftarrow αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa \
    λlambda μmu νnu ξxi πpi ρrho ςvarsigma σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma \
    ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega";

pub(super) fn escape(text: &str) -> String {
    let is_sign = |character: char| !character.is_alphanumeric() && character != ' ';
    let (mut escaped, mut previous) = (String::new(), ' ');
    for character in text.nfc() {
        // Fonts join `--`, `,,`, `<<` and others into one sign. LuaTeX does so even across `{}`.
        if is_sign(previous) && is_sign(character) {
            escaped += r"\kern0pt";
        }
        escaped += &spell(character);
        previous = character;
    }
    escaped
}

fn spell(character: char) -> String {
    let command = |name| format!("\\text{name}{{}}");
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => command("backslash"),
        '^' => command("asciicircum"),
        '~' => command("asciitilde"),
        '"' => command("quotedbl"),
        '\'' => command("quotesingle"),
        '`' => command("asciigrave"),
        ' '..='ÿ' => character.to_string(),
        '−' => "$-$".to_owned(),
        '₀'..='₉' => format!(r"\textsubscript{{{}}}", character as u32 - '₀' as u32),
        _ => match SYMBOLS
            .split(' ')
            .find_map(|entry| entry.strip_prefix(character))
        {
            Some(name) => format!("$\\{name}$"),
            None => format!(r"{EITHER}{{{character}}}{{{}}}", substitute(character)),
        },
    }
}

/// A Latin letter built from TeX's accents, or else the character's number in the room of a letter.
fn substitute(character: char) -> String {
    let mut parts: Vec<char> = character.nfd().collect();
    let letter = Some(parts.remove(0))
        .filter(char::is_ascii_alphabetic)
        .map(String::from);
    // An accent above sits right only on a letter that has none below yet.
    parts.sort_by_key(|&mark| mark >= '\u{323}');
    let add = |inner, mark| Some(format!("\\{}{{{inner}}}", accent(mark)?));
    let accented = letter.and_then(|letter| parts.into_iter().try_fold(letter, add));
    let (high, low) = (character as u32 / 256, character as u32 % 256);
    accented.unwrap_or_else(|| format!(r"{NUMBERED}{{{high:02X}}}{{{low:02X}}}"))
}

fn accent(mark: char) -> Option<char> {
    const MARKS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{323}\u{327}\u{328}\u{331}";
    let mut commands = MARKS.chars().zip("`'^~=u.\"rHvdckb".chars());
    commands.find_map(|(known, command)| (known == mark).then_some(command))
}
