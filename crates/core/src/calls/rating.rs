//! What a decision says to do, and so which way the price has to go for it to be right.

use std::str::FromStr;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{calls::rubric::Action, value::Refusal};

/// The five ratings of research, and the four actions of a rubric, which keep their own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Rating {
    Buy,
    Overweight,
    Hold,
    Underweight,
    Sell,
    #[serde(rename = "BUY_MORE")]
    BuyMore,
    #[serde(rename = "HOLD")]
    Keep,
    #[serde(rename = "TRIM")]
    Trim,
    #[serde(rename = "EXIT")]
    Exit,
    #[serde(rename = "unknown", other)]
    Unknown,
}

impl Rating {
    pub const RESEARCH: [Self; 5] =
        [Self::Buy, Self::Overweight, Self::Hold, Self::Underweight, Self::Sell];
    pub const ACTIONS: [Self; 4] = [Self::BuyMore, Self::Keep, Self::Trim, Self::Exit];

    pub fn label(self) -> &'static str {
        match self {
            Self::Buy => "Buy",
            Self::Overweight => "Overweight",
            Self::Hold | Self::Keep => "Hold",
            Self::Underweight => "Underweight",
            Self::Sell => "Sell",
            Self::BuyMore => "Buy more",
            Self::Trim => "Trim",
            Self::Exit => "Exit",
            Self::Unknown => "Unknown rating",
        }
    }

    /// Whether it expects the symbol to beat the benchmark. A Hold expects nothing.
    pub fn is_bullish(self) -> Option<bool> {
        match self {
            Self::Buy | Self::Overweight | Self::BuyMore => Some(true),
            Self::Underweight | Self::Sell | Self::Trim | Self::Exit => Some(false),
            Self::Hold | Self::Keep | Self::Unknown => None,
        }
    }

    /// Alpha in the direction of the call.
    pub fn signed(self, alpha: Decimal) -> Option<Decimal> {
        self.is_bullish().map(|bullish| if bullish { alpha } else { -alpha })
    }

    /// A dead heat, as of the benchmark against itself, has no verdict.
    pub fn was_right(self, alpha: Decimal) -> Option<bool> {
        self.signed(alpha).filter(|signed| !signed.is_zero()).map(|signed| signed > Decimal::ZERO)
    }
}

impl From<Action> for Rating {
    fn from(action: Action) -> Self {
        match action {
            Action::BuyMore => Self::BuyMore,
            Action::Hold => Self::Keep,
            Action::Trim => Self::Trim,
            Action::Exit => Self::Exit,
        }
    }
}

impl FromStr for Rating {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.trim().replace(['_', '-'], " ");
        if name.eq_ignore_ascii_case("unknown") {
            return Ok(Self::Unknown);
        }
        let known = Self::RESEARCH
            .into_iter()
            .chain(Self::ACTIONS)
            .find(|rating| rating.label().eq_ignore_ascii_case(&name));
        known.ok_or_else(|| {
            Refusal::invalid(format!(
                "\"{text}\" is not Buy, Overweight, Hold, Underweight, Sell, BUY_MORE, TRIM or \
                 EXIT."
            ))
        })
    }
}
