//! Which events a `getEvents` request asks for. In every list, nothing listed means anything.

use serde::Deserialize;
use stellar_xdr::{ContractEvent, ContractEventBody, ContractEventType, ContractId, ScVal};

use super::error::{Error, at_most, xdr_param};

const MAX_FILTERS: usize = 5;
const MAX_CONTRACTS: usize = 5;
const MAX_PATTERNS: usize = 5;
const MAX_SEGMENTS: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FilterParams {
    /// Comma-separated.
    r#type: Option<String>,
    contract_ids: Option<Vec<String>>,
    topics: Option<Vec<Vec<String>>>,
}

pub struct Filters(Vec<Filter>);

struct Filter {
    kinds: Vec<ContractEventType>,
    contracts: Vec<ContractId>,
    patterns: Vec<Pattern>,
}

struct Pattern {
    /// `None` is `*`: any one topic.
    segments: Vec<Option<ScVal>>,
    /// A final `**`: any number of further topics.
    open_ended: bool,
}

impl Filters {
    pub fn new(filters: Vec<FilterParams>) -> Result<Self, Error> {
        at_most(&filters, MAX_FILTERS, "filters")?;
        Ok(Self(filters.into_iter().map(Filter::new).collect::<Result<_, _>>()?))
    }

    /// stellar-rpc indexes events by contract and by first topic. It makes one query of all the filters, so an index
    /// serves only if every one of them allows it.
    pub fn is_indexed(&self) -> bool {
        let names_contract = |filter: &Filter| !filter.contracts.is_empty();
        let names_first_topic = |filter: &Filter| {
            !filter.patterns.is_empty()
                && filter.patterns.iter().all(|pattern| matches!(pattern.segments.first(), Some(Some(_))))
        };
        !self.0.is_empty() && (self.0.iter().all(names_contract) || self.0.iter().all(names_first_topic))
    }

    pub fn admit(&self, event: &ContractEvent) -> bool {
        let ContractEventBody::V0(body) = &event.body;
        any_of(&self.0, |filter| {
            any_of(&filter.kinds, |kind| *kind == event.type_)
                && any_of(&filter.contracts, |contract| Some(contract) == event.contract_id.as_ref())
                && any_of(&filter.patterns, |pattern| pattern.matches(&body.topics))
        })
    }
}

impl Filter {
    fn new(params: FilterParams) -> Result<Self, Error> {
        let (contracts, patterns) =
            (params.contract_ids.unwrap_or_default(), params.topics.unwrap_or_default());
        at_most(&contracts, MAX_CONTRACTS, "contract ids in a filter")?;
        at_most(&patterns, MAX_PATTERNS, "topic patterns in a filter")?;
        let kind = |name: &str| match name {
            "contract" => Ok(ContractEventType::Contract),
            "system" => Ok(ContractEventType::System),
            _ => Err(Error::params("a filter's type must be contract or system")),
        };
        let contract =
            |id: &String| id.parse().map_err(|_| Error::params("a contract id is not a C address"));
        Ok(Self {
            kinds: params
                .r#type
                .unwrap_or_default()
                .split_terminator(',')
                .map(kind)
                .collect::<Result<_, _>>()?,
            contracts: contracts.iter().map(contract).collect::<Result<_, _>>()?,
            patterns: patterns.iter().map(|pattern| Pattern::new(pattern)).collect::<Result<_, _>>()?,
        })
    }
}

impl Pattern {
    fn new(pattern: &[String]) -> Result<Self, Error> {
        let (segments, open_ended) = match pattern {
            [] => return Err(Error::params("a topic pattern needs at least one segment")),
            [fixed @ .., last] if last == "**" => (fixed, true),
            fixed => (fixed, false),
        };
        at_most(segments, MAX_SEGMENTS, "segments in a topic pattern")?;
        let segment = |text: &String| match text.as_str() {
            "*" => Ok(None),
            "**" => Err(Error::params("** must be the last segment of a topic pattern")),
            value => xdr_param(value, "a topic").map(Some),
        };
        Ok(Self { segments: segments.iter().map(segment).collect::<Result<_, _>>()?, open_ended })
    }

    fn matches(&self, topics: &[ScVal]) -> bool {
        let wanted = self.segments.len();
        (topics.len() == wanted || self.open_ended && topics.len() > wanted)
            && self
                .segments
                .iter()
                .zip(topics)
                .all(|(segment, topic)| segment.as_ref().is_none_or(|value| value == topic))
    }
}

fn any_of<T>(options: &[T], matches: impl FnMut(&T) -> bool) -> bool {
    options.is_empty() || options.iter().any(matches)
}
