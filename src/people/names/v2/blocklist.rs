//! What naming rules 2 add to the blocklist: obscenities and slurs in the main European languages, and the English words
//! that the added sounds can make. The lists are in lower case, without accents.

use std::sync::LazyLock;

use crate::people::names::blocklist::Blocklist;

/// Substrings that no name may contain, by language.
pub(super) const RUDE: [&str; 14] = [
    // English
    "arsh bitsh biatch cuck dyke fak fok fux gyp kaffir lynch pis pleb poof quim retard shag shyt tard wanc",
    // French
    "baise batard bite bordel bougn branl chatte chiant chier chiot conard conas connar connas conne couil cul encul \
     foutr garce gouine merd negre nique pedal petas pouff putain pute salaud salop suce zizi",
    // German
    "arsch bums fick fotz furz hoden hure kack kanak mose mosen mosch musch neger nutte pimm pinkel rotz scheis \
     schlamp schwanz schwul trottel vogeln wich wix",
    // Spanish and Portuguese
    "bicha boceta bolud bosta buceta cabrao cabron caca caga carajo caralh chinga chocho chupa cojon concha cono \
     cuzao foda fode folla gilip joder jodid mamad mamon marica merda mierd pajer panel pende picha pija pinche \
     pinga piroc polla porra punhet puta puto verga viado xoxot zorra",
    // Italian
    "baldrac bocchin caca cazz coglion culo fica figa finocch fotte fottu froci merda mignot minchi pipp pirla \
     pompin porca porco puttan scopa sborr strons stronz terron troia zoccol",
    // Dutch
    "debiel flikker hoer kanker klere kloot klot kont kut lul mongool neuk pik poep reet schijt slet stront tering trut",
    // Swedish, Danish and Norwegian
    "bajs bog dritt faen fisse fitt hora horung javl kneppe knull kuk kusse lort ludder luder pikk pule rasshol rov \
     runk skide skit slyna snopp",
    // Finnish and Estonian
    "homo huora kulli kusi kyrp lutka mulk munn neeker nussi pask perkel pers pillu runk saatan sitt tura vitt vitu",
    // Polish
    "chuj cipa cipk cwel dupa dupe dziwk fiut gown huj jeba jebi jebn kurew kurw kutas pierd pizd sracz sral suka szmat",
    // Czech and Slovak
    "buzer curak hajzl hovn kokot kund kurv mrda mrdk pica pice pico pich prdel srac srat zmrd",
    // Russian, Ukrainian and Bulgarian, in Latin letters
    "blia blya drist droch ebal eban ebat gandon gavn govn hui huy khui manda mudak mudil mudo pidar pidor shluh \
     shlyu srak yeba yob zalup zhid zhop",
    // Serbian, Croatian and Slovene
    "drka govno guzic jebe jebo kurac kurb kurc peder picka pichk sranj supak",
    // Hungarian and Romanian
    "basz buzi cacat curva fasz fute futu geci muie picsa pina pizda pula ribanc segg szar szop",
    // Greek and Turkish, in Latin letters
    "amcik amina archid arhid gamis gamot gotver ibne kahpe kariol kavl kolos malak moun orosp pezev poust pouts \
     psol siker sikis sikti skata tasak yarak yarra",
];

/// Sorted words that no name may equal.
pub(super) const TAKEN: &str = "\
    abbey ache adrienne agar alar aline alloy allure alone aloud alton alum amen amos anon antis antone apia arden \
    ariz armour ashen asia asmara atari avis ayala babier babur bade balance ballast ballet balmier banach bandier \
    bane bani banjo bantam banting bantu barbara bare bargain barging basho basis basket bate batten battery becket \
    beckley beckon bede began begets begin belay belfast beltane bentley bergen beta betray bidden bide billet \
    bimini bindery bison bistro bitten blacken blarney blondel bode bolton bombard bombay bone bono borderland bore \
    boris bossier bouncier bowen bozo bracken bracket braddock brando braving bravo bremen brenton brillo brisket \
    britney britten brogan bungling bunsen bunting burma byron calico cambia cannon canon canton carlton casket \
    castro chafe chalets chancier chandon change chantey chanting charier charley charmaine chasten chechen chengdu \
    chiba chichi chichis chicken chidden chiffon chihuahua chile chilis chillier chinos chungking chute chyron \
    claudine cloudier clouseau clovis coffey colon como conan condo condone coppery cornet cotton cozen cranach \
    cricket crisis crockery crosier dada dado dados daemon dakar dalton damask dame damien damion damon dana dandier \
    dane dangling daniel dare daren darken data date davis debar delay demo demon demos demur dena denis dentin \
    denting denture dermis derrick devour dido dime dina dine dino dire ditto docket dodo dodos domain dome domino \
    dona done dora dossier dote dothan doyen dozen dragon driven driving drollery dude dunbar dune ebay echo egis \
    egos elaine elbow elmo eloy elton embark emos endure enos equal ermine esau eton fade fafnir fame fancier fare \
    farming fate fatima fatten favour faye faze feline felon female ferret fervour feta fiasco fiche fido fife fiji \
    file fillet filmier fine fire firming flavour flintier florine fora fore forging forming fountain fourier fuji \
    fulani fume funding fungi fuse fushun fuze gabon gage gale galen gallery galley gallo gallon gambia game gamin \
    gangling garbo garnet garnets garret garrick garvey gasket gastonia gate gaudier gaza gaze geffen gemini gena \
    gene gentian gere gesture gibbet gibbon gibe gide gigo gina gino ginseng ginsu giselle given giving giza gladden \
    glenda glisten gloving gobi goddam goddard golfing gondola gone gonzo gordon gore goren gorging gorier gotten \
    goya graven graving grendel griffith grotto gumbo guyana haddock hafiz haifa haiku haiti hale halo halon hangman \
    hangmen hansen happen harlan harming harmon harvard harvey hate hausa haven having hebe helen helene helga \
    helios helmet heron herrick hickey hidden hilton hindi hindu hinge hinterland hinting hinton hiram hiving hobo \
    hockey hogan hogarth hole hormuz horus humus hunting hydra hymen ibis intel intone iraq isis jade jake jame jana \
    jane jansen jargon jarvis jason jataka jauntier javier jedi jelling jensen jerking jermaine jesting jibe jilin \
    jitney jiving jodi joke jollier joni jose jude judo julia jumbo june juno jurua jute kaftan kansan kantian karat \
    kareem karen karyn kate kelley kendall kenton kenya kernel keto keven kigali kite kitten koppel koran kristin \
    kristina krypton laban labour lackey lade lagos lamar lame landing lane lanka lansing lara larding larking \
    lasting late latrine leda lego lemon lemur lending leno lenten leroy letha lidia life lilac limbos lime limo \
    limos line lintel linting lipton lira lire listing lite litton liven living locket lode lodi loge login logo \
    logon logos lolling lombard lome lone longing lora lorain lording lore lori lorna lottery lousier loving lure \
    luria lute lydia lynda machine macho madam madden mafia magnum magog malay mallet malone mambos mania mantel \
    mantis marceau marking marten marvel masking mason mastery mate matron mattel mattock maven mavis mbini media \
    megan megos mejia melding melton memento memos mending menkar mennen merging mermen merrick messier metal mete \
    mexico mickey millet milling milton minding minos mintier minting miranda misting mite mitten mocha mockery \
    mogul moho moira molar molding molten monday moppet morale mormon morning mortar mossier mote mousier moving \
    mute muzak myrna nacho nadia nadir nahuatl namath nampa nanjing nansen narking narrow natal nate nathan nato \
    nelda nepal nervier nerving nesting nevis niche nickel ninja nisei nite nokia nolan norma nosier note novae \
    novelle nunki ocala odis odour olen olmec omen open oran ordure oreo ornery ortiz osier otis otto ouija oxen \
    packard packet paddock pagan page paglia pale pallet palmier panda pane pantie panting panza pare parka parson \
    pasture pate patios patron patton pauline pele pellet penal pending pennon peppery peru peso petal pete petra \
    photon photos picket pile pimento pine piton plantain pocket podia pogo poke polar pole polios polka pone \
    porcine pore portia pose posture pottery praline preston prestos prison prissier privier prolog promo promos \
    pronto prosier proteus proton punting pupae pure purus qingdao quarto quechua qumran racket radios radon rafael \
    raffia raga rage raja rake rama ramon ramona ramrod ramsey rancour randall randi randier rankin ranting rare \
    rate ratios raven raving raze reba reckon redden redis redo regina rehi relax relay remus rena rename rene reno \
    renting retina retrain ribbon rickey ridden ride riga rime ringling rinsing rise rita rite riven robbery robe \
    robyn rocco rocha roche rocket rode rodrick roku rollick romania romano rome romeo rosa rose roseau rosier \
    rostov rote rotten rousseau rowe rube rude rune ruse saarinen sabine sacco saddam sadden safe sagan sahara \
    saline salsa salton sandier sanka sarto satan sate saudis saving savour savoy sensing sepal sepia serbia sermon \
    seton seven shale shallow sharif sharron sheba sheldon shelton sheppard sherlock shirley shiva shockley shodden \
    shogun shorten shula shunting sicken sillier silvery simon singling sissier site situ socket sodden sofa sofia \
    soho sondheim sonia sonja sonya soto spiro stadia standby stanton starkey starlet staving steven stiffen stilton \
    stockton stoppard storming styron sudra sugar suntan tabriz taipei talley tallow talon tamale tampa tania tanya \
    tarim tartan tartar tarzan tasman tate tempi tempo tendon tenon tensing tenting terming termini tethys thermos \
    thicken thicket tianjin ticket timberland timon timur tinting tofu tojo toltec tonal tonia tonya tortola torus \
    total tote toto travis trellis trendier trending trevino trickery trilling trinkets trisha triton trivets trivia \
    trodden trolley trolling trondheim trousseau trysting tulsa tundra tutsi tyndall unbar undo valance valley \
    valour vanessa veda vega velour verging verier villain vireo virus visa vivienne volga volley vulgar wabash wade \
    wadi wage wallet wallis walton wane wanting wanton warden ware wending were wicket wide wife wifi willis wilton \
    winding wine wino wintery wire wore written xenia xenon yemen yeti zambia zane zara zenith zeno zero zeros zeta \
    zillion zombis zonal zone zorro zuni";

pub(in crate::people::names) fn is_unwanted(name: &str) -> bool {
    static LIST: LazyLock<Blocklist> = LazyLock::new(|| Blocklist::new(&RUDE, TAKEN));
    LIST.holds(name) || crate::people::names::blocklist::is_unwanted(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_even_where_a_shorter_one_sorts_before_it() {
        for word in RUDE.iter().flat_map(|list| list.split_whitespace()) {
            assert!(is_unwanted(&format!("Ka{word}zz")), "{word}");
        }
        assert!(TAKEN.split_whitespace().all(is_unwanted));
        assert!(is_unwanted("Kurva") && is_unwanted("Vittua") && !is_unwanted("Kelmouth"));
    }
}
