//! The blocklist of naming rules 1, which later rules extend: rude or comic words, and real words and names.

use std::sync::LazyLock;

/// Sorted substrings that no name may contain.
pub(super) const RUDE: &str = "\
    anal anus arse ass balls bastard bitch bollo boner boob bugg bum butt cack chink clit cock coon crap cum cunt \
    dago damn dick dik dild dong dork dumb dung dyk fag fann fart feck fuc fuk fuq gay gook hell hitl hoe homo \
    horn jap jew jiz kak kike kill kkk knob kok kum kunt lesb minge moron mung nazi negr nig nip nob nud paki pede \
    pedo pee penis pervy phal pimp piss pong poo porn prat prick pub puk pus rape rect semen sex shag shat shit \
    skank slag slut smeg snot sperm spic suck suk teat test tit tosser turd twat urin vag vomit vulv wank whor \
    willy wog wop";

/// Sorted words that no name may equal: English words and well-known names that the languages can make.
pub(super) const TAKEN: &str = "\
    abash adage adan adana adar adore afar ahriman akita akiva akron alan alana aldan alden alec alien alike allay \
    allen alley allow aloha alonzo altai altar alvaro amado amati amaze amiga amigo amino amir amuse anapa andiron \
    anime anion anise anita anode anton aphelia aphonia arafat ararat arena argon argos aria ariel arise aroma \
    aron arose arrakis arron arrow arson asama ascella ashe ashore aside asoka assault assay assyria aston astoria \
    aventine avignon avila avon awake aware awoke azana azure babar babe bake balding bale bali ballard balling \
    bambi banding banging barking barley barlow barnard barney barnum baron barrel barren barron barrow base \
    baskets basking basso bastard basting bedrock befog bela belinda bella belles belling bellini bellow bending \
    bengali benton berets beria bernard besting bestir bestow bidets bike biko bile billing billow bimbo binding \
    binge binging bingo birding biro bola bole bolero bonding bonging bongo bordello borden bordon borodin boron \
    borrow bosco bose boston bovine branden branding brandish brandon brenda brennan bringing briskets brisking \
    bulgar caldwell callow camion canto carney carolyn carrel carrillo cassia cassino cecil celia cellini cello \
    cession chandra charade charon chase chemical chemise cheri cheshire chide chignon chili chime chimera china \
    chinese chino choke chore chose cilia cisco clinton coleman colo comical contain contention cordelia cordon \
    cornish corona dadrow dalai dale dali danton darin darrel darren darrow darvon debase delano deli delia \
    deliria delis deloris dentine denton derange derek devi devin devon dharma dike dillard dillon dingo dirac \
    disco disuse diva divine diwali dole dolmen doris dose drilling duke dumbo duran durban duse dylan edema eldon \
    elena ellen ellis elvia elvis elvish elyria emil emir emission endow endymion enema enure epochal erase erato \
    erika eris erode eros essay essene estonia ethos evita exec fallen falling fallow falmouth falwell farley \
    farrow fasten fasting feigning felling fellini fellow fending ferraro filling filming finding finis fission \
    folding follow fonda foray fording forking gala galena galling galosh ganging garden gareth gaskets gavin \
    gawain gelding gelling gila gilda gilding girding golan golda golden golding gondor gonging grilling grinding \
    gyros hadar hake hakka haldane halley hallow halos haman handel handing hangar hanging hanna harare harden \
    harding hare harken harking harley harlow harrow hasten hasting havana haze hegira heisting helena hellish \
    hello henna hera herding here herero hernia hero heros heston hide hike hilda hillel hillock hinging hire \
    hiroshima hodor hokusai holden holding holley hollow homage home honda hone hopi hording hose hostel hosting \
    howe huge hugo hula human humane hume humeri hutu ibadan ignorance ilene image inane india inonu into inure \
    inward ipecac iran irene iris iron issac ission jamar jami jangling janna java jello jenna jeri jingling jinni \
    jinxing judah junta kabul kagoshima kahuna kale kalevala kali kama kamata kane kano kara kari karin karina \
    karma karo kasai katina kaye kazan kelli kendra kenosha keri kevin khazar kibosh killing kilo kilos kimono \
    kinda kirov kiwi kobe kokomo kongo kozlov lake lakota lama lana lanai landon lanzhou largos larson larva lase \
    lasso lassos latina lava lawanda lela lelia lena lesa lesson leta levi levine like lila lilia lilith lima \
    limbo lina linda linden lingo linton lisa listen liston livia lobe loki lola lolita lollard london loraine \
    lorena lorene lorenzo lorraine lose lotto lowe loyola lube luke lula lulu luna lunge lusaka lyndon madame made \
    madera madurai magi make malabo malaria malawi malayan male mali malinda mallard mallow mama mambo mamore \
    manage manama mandela mandingo mane manga mange mangling mango mani manila manna mantilla manure mara marat \
    maratha marathi marathon mare mari maria marimba marin marina marine marion maris marisa marley marlon marmara \
    marrow marva masada masai mascara mathis maurine maurois mavin maximal maya mayan mayo mazama maze medina \
    medusa mego melange melinda melisa mellon mellow melon meme memo menage mendel mention menu mere merino mesa \
    mesabi meta mexican miamis mike milan mile millard millay millennia million milo mime mimi mimosa mindoro mine \
    mingling mini minima minion minis minnelli mira mirage mire miro mission misuse mizar mobile mode mole \
    moleskin molina molino molokai mombasa mona mondale monera monmouth mono moraine moran moray mordor more \
    moreno morgan morin morley moro moron moroni morose morrow motto mule multan mumbai murat murine murmur muse \
    myron nadine name napa narnia nasa nathaniel nazi nebula nepali nero neruda neva nike nikita nikki nikolai \
    nile nimbi nina nine nirvana nita node nola nome nona none nora nose nova novella nowise nubile nude nuke \
    nyasa nybraska nylon olden oleo omaha oman omega onega onto onward opal opec ophelia orange oregano organ \
    orlon orwell osage osaka osha oshawa ozone palau palmetto pamela panama papa papal pardon paris parley parrish \
    pasco pasha pastel pathos patina patti pecan pelican pena peron pilau pillow pinto pissaro piston pita polaris \
    polis pollard pollen pollock polo polythene pomona privets puma pupa purana pylon python quran rabat rabin \
    radar ramadan ramos ranging rasta ravine reigning rending resting restock reva ringing risking rivera rivets \
    robin rodin rolling rolvaag ronda rumba sadat sade safari saga sage sago sakai sake saki salamis sale saliva \
    sallow salmon salon salvo samar samara samba sambia same samoa samurai sana sanding sandra sane santa santana \
    santeria sara sarah saran sargon sari saris sarnia sase sasha savanna sega selling selma semi semis sendai \
    sending senna sera sere serena serene serrano serving servo sesame session severance sewage shade shaka shake \
    shaman shame shana shane share shari sheri shine shingling shire shone shore shoshone side signing silo silos \
    silvia simone sinai sine singe singing siphon sire siva size slabrica slashica slovenia soda solaria sole soli \
    solis solo solon solos some somoza sophia sore sorrel sorrow sosa soya stalin stalling standard standing \
    standish starving stella stellar sterna sternum stilling stinging sudan sufi sulla sultan sumo sunni surat \
    sure susana suse sushi suva suzuki syphilis syphon syria tagore tahiti take tale tamara tame tameka tamera \
    tami tamika tamil tangelo tangling tango tangshan tanisha tanzania tara tarantino tarawa tare taro taros tasha \
    tasking tasting telling tending tenure teresa teri terraria testing texan thalia thelma theron thorax tide \
    tike tile tilling time tina tine tinge tinging tingling tipi tirade tirana tire tiro tiros tisco tisha tlaloc \
    toga togo toke tolling tomato tomboy tome tone tonga tongan toni tonto topeka topical tore toronto trenton \
    tsarina tsunami tuba tube tuna tune tupi turban tutu tuvalu tyros urban urine usage uvula valenti valentino \
    valeria valets valletta varese vela vellum velma vending vera verna verona vesta vesting vila villa villon \
    vilma vista viva volvo vonda wake walden wale walesa wallow wanda wangling wapiti warlock warren weldon wendi \
    weston wiki wildow wile willard willow window wise woke wonderland wovoka yakima yemeni yemenis ymir yoda yoga \
    yogi yoke yoko yore yugo yuma yuri zambezi zeke zibo zola zomba zombi";

pub(super) struct Blocklist {
    /// The substrings that no name may contain, as sorted [keys](key). None starts with another.
    rude: Vec<u128>,
    /// The words that no name may equal, as sorted keys.
    taken: Vec<u128>,
}

/// Packs the first 16 letters of a word into a number that sorts as the word does. Every listed word is shorter.
fn key(letters: &[u8]) -> u128 {
    letters
        .iter()
        .zip((0..16).rev())
        .map(|(&letter, place)| u128::from(letter) << (8 * place))
        .sum()
}

fn starts_with(word: u128, start: u128) -> bool {
    (word ^ start) >> (start.trailing_zeros() / 8 * 8) == 0
}

impl Blocklist {
    /// Takes lists of words that are separated by spaces.
    pub fn new(rude: &[&'static str], taken: &'static str) -> Self {
        let keys = |list: &'static str| list.split_whitespace().map(|word| key(word.as_bytes()));
        let mut rude = Vec::from_iter(rude.iter().copied().flat_map(keys));
        rude.sort_unstable();
        rude.dedup_by(|longer, kept| starts_with(*longer, *kept));
        Self { rude, taken: keys(taken).collect() }
    }

    pub fn holds(&self, name: &str) -> bool {
        let plain = |letter: char| match letter {
            'ä' => Some(b'a'),
            'é' | 'è' => Some(b'e'),
            'ö' => Some(b'o'),
            'ü' => Some(b'u'),
            _ => letter.is_ascii_alphabetic().then_some(letter.to_ascii_lowercase() as u8),
        };
        let letters: Vec<u8> = name.chars().filter_map(plain).collect();
        // The lists are sorted, so each position in the name needs one binary search.
        let starts_rudely = |rest: u128| {
            let after = self.rude.partition_point(|&word| word <= rest);
            after > 0 && starts_with(rest, self.rude[after - 1])
        };
        (0..letters.len()).any(|start| starts_rudely(key(&letters[start..])))
            || self.taken.binary_search(&key(&letters)).is_ok()
    }
}

pub(super) fn is_unwanted(name: &str) -> bool {
    static LIST: LazyLock<Blocklist> = LazyLock::new(|| Blocklist::new(&[RUDE], TAKEN));
    LIST.holds(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found() {
        for word in RUDE.split_whitespace() {
            assert!(
                is_unwanted(&format!("Ka{word}o")) && is_unwanted(&format!("{word}zz")),
                "{word}"
            );
        }
        for word in TAKEN.split_whitespace() {
            assert!(is_unwanted(&word.to_uppercase()), "{word}");
        }
        assert!(!is_unwanted("Kelmouth"));
    }
}
